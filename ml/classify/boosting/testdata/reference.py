"""Prints reference.json: generated rows, and what LightGBM makes of them."""
import json

import lightgbm
import numpy as np

random = np.random.default_rng(5)
y = random.choice(4, size=600, p=[0.6, 0.25, 0.12, 0.03])
# The last feature has more values than there are bins. All are positive, since LightGBM gives zero a bin of its own.
x = np.round((random.normal(size=(620, 3)) + np.eye(4)[np.append(y, y[:20]), :3] * 1.5 + 6) * [4, 16, 256])
x, queries = x[:600], x[600:] + 0.25


def case(classes, rounds, rate, leaves, l2):
    model = lightgbm.LGBMClassifier(n_estimators=rounds, learning_rate=rate, num_leaves=leaves, reg_lambda=l2,
                                    importance_type="gain", n_jobs=1, verbose=-1).fit(x, np.minimum(y, classes - 1))
    gains = model.feature_importances_
    return {"Classes": classes, "Values": {"rounds": rounds, "rate": rate, "leaves": leaves, "l2": l2},
            "Want": model.predict_proba(queries).ravel().round(7).tolist(), "Importance": (gains / gains.sum()).round(7).tolist()}


print(json.dumps({
    "Source": f"reference.py, with LightGBM {lightgbm.__version__}",
    "X": x.ravel().astype(int).tolist(), "Y": y.tolist(), "Queries": queries.ravel().tolist(),
    "Cases": [case(4, 10, 0.1, 31, 1), case(4, 8, 0.3, 4, 5), case(2, 20, 0.1, 6, 0)],
}))
