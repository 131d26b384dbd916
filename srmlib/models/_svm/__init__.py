"""The support vector machine."""

from srmlib.models._svm._estimator import SVMClassifier

__all__ = ["SVMClassifier"]
