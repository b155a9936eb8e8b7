"""Measures whether augmentation helps a classifier. Needs the extra `eval`."""

from obvert.errors import needs_extra

with needs_extra("eval", "Evaluation"):
    from obvert.eval.cnn.model import Cnn
    from obvert.eval.eda import Eda
    from obvert.eval.experiment import evaluate
    from obvert.eval.linear import Classifier, Linear
    from obvert.eval.methods import Method
    from obvert.eval.results import Cell, Evaluation, Gain
    from obvert.eval.safe_eda import SafeEda

__all__ = ["Cell", "Classifier", "Cnn", "Eda", "Evaluation", "Gain", "Linear", "Method", "SafeEda", "evaluate"]
