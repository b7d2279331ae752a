"""Prints reference.json: generated rows, and what scikit-learn makes of them."""
import json

import numpy as np
import sklearn
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.neighbors import KNeighborsClassifier as KNN
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler
from sklearn.tree import DecisionTreeClassifier as Tree

FLOAT32 = {"Slack": 1e-6}

random = np.random.default_rng(3)
y = np.arange(150) % 3
# Multiples of 1/1024 are exact in the float32 of scikit-learn's trees.
x = np.round((random.normal(size=(150, 3)) + np.eye(3)[y] * 1.5) * [1, 2, 3] * 256) / 256
queries = np.vstack([np.round(random.normal(0.5, 2, size=(23, 3)) * 256) / 256 + 1 / 1024, x[:1]])


def step(kind, values, scaler):
    return {"Kind": kind, "Values": values, "Want": scaler.fit(x).transform(queries).ravel().round(12).tolist()}


def model(kind, values, make):
    answers = [make(seed).fit(x, y).predict_proba(queries) for seed in range(20)]
    assert all((a == answers[0]).all() for a in answers), f"{kind} {values} depends on how ties are broken"
    return {"Kind": kind, "Values": values, "Want": answers[0].ravel().round(12).tolist()}


print(json.dumps({
    "Source": f"reference.py, with scikit-learn {sklearn.__version__}",
    "X": x.ravel().tolist(), "Y": y.tolist(), "Queries": queries.ravel().tolist(),
    "Steps": [
        step("standard", {}, StandardScaler()),
        step("minmax", {}, MinMaxScaler()),
        step("robust", {}, RobustScaler()),
        step("robust", {"low": 10, "high": 95}, RobustScaler(quantile_range=(10, 95))),
        step("pca", {}, PCA()),
        step("pca", {"components": 2}, PCA(2)),
    ],
    "Models": [
        model("lda", {}, lambda _: LDA()) | FLOAT32,
        model("qda", {}, lambda _: QDA(reg_param=0.01)) | FLOAT32,
        model("qda", {"shrinkage": 0}, lambda _: QDA()) | FLOAT32,
        model("qda", {"shrinkage": 0.6}, lambda _: QDA(reg_param=0.6)) | FLOAT32,
        model("knn", {}, lambda _: KNN()),
        model("knn", {"k": 1}, lambda _: KNN(1)),
        model("knn", {"k": 12, "weights": "distance"}, lambda _: KNN(12, weights="distance")),
        model("tree", {"depth": 2}, lambda seed: Tree(max_depth=2, random_state=seed)),
        model("tree", {"depth": 2, "criterion": "entropy"}, lambda seed: Tree(max_depth=2, criterion="entropy", random_state=seed)),
        model("tree", {"min_leaf": 12}, lambda seed: Tree(min_samples_leaf=12, random_state=seed)),
        model("tree", {"min_leaf": 15, "criterion": "entropy"}, lambda seed: Tree(min_samples_leaf=15, criterion="entropy", random_state=seed)),
    ],
}))
