"""Prints reference.json: generated rows in unequal classes, and what scikit-learn makes of them."""
import json

import numpy as np
import sklearn
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import PowerTransformer

random = np.random.default_rng(1)
y = np.repeat([0, 1, 2, 3], [20, 10, 6, 4])
# Both signs; counts with zeros; negative; small.
x = np.c_[random.gamma(2, 3, 40) - 4 + y, random.poisson(2, 40) ** 2, -random.lognormal(y, 1), random.gamma(2, 0.01, 40)].round(4)
each, shared = PowerTransformer().fit(x), PowerTransformer().fit(x.reshape(-1, 1))
lda = LinearDiscriminantAnalysis().fit(x, y)
signs = np.sign(lda.scalings_[abs(lda.scalings_).argmax(0), range(3)])  # scikit-learn leaves them to LAPACK
values = {
    "X": x, "Y": y, "Lambdas": each.lambdas_, "Power": each.transform(x),
    "SharedLambda": shared.lambdas_, "SharedPower": shared.transform(x.reshape(-1, 1)),
    "LDA": lda.transform(x) * signs, "LDAExplained": lda.explained_variance_ratio_,
    "PCAExplained": PCA().fit(x).explained_variance_ratio_,
}
print(json.dumps({"Source": f"reference.py, with scikit-learn {sklearn.__version__}"} | {k: v.round(10).ravel().tolist() for k, v in values.items()}))
