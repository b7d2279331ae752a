"""Prints reference.json: generated rows, and what scikit-learn's SVC makes of them."""
import json

import numpy as np
import sklearn
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

random = np.random.default_rng(4)
y = random.choice(4, size=900, p=[0.6, 0.25, 0.12, 0.03])
x = (random.normal(size=(940, 3)) + np.eye(4)[np.append(y, y[:40]), :3] * 2 + [1, 0, -1]).round(2)
x, queries = x[:900], x[900:]


def case(**values):
    get = values.get
    model = SVC(C=get("c", 1), gamma=get("gamma", "scale"), kernel=get("kernel", "rbf"), degree=get("degree", 3),
                class_weight=get("class_weight"), decision_function_shape="ovo", tol=1e-6)
    model = (OneVsRestClassifier(model) if get("scheme") == "ovr" else model).fit(x, y)
    return {"Values": values, "Decisions": model.decision_function(queries).T.ravel().round(4).tolist(),
            "Classes": model.predict(queries).tolist()}


print(json.dumps({
    "Source": f"reference.py, with scikit-learn {sklearn.__version__}",
    "X": x.ravel().tolist(), "Y": y.tolist(), "Queries": queries.ravel().tolist(),
    "Cases": [case(), case(c=100, gamma=0.5), case(c=0.001), case(class_weight="balanced"), case(kernel="linear"),
              case(kernel="poly"), case(kernel="poly", degree=2, gamma=0.3), case(scheme="ovr"),
              case(scheme="ovr", class_weight="balanced", c=3)],
}, separators=(",", ":")))
