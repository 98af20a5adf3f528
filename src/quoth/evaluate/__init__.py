"""The file formats and measures of TREC's question answering track and of the Answer Validation Exercise."""

from quoth.evaluate.ave import AveAnswer, AveQuestion, Decision, Label, decide, read_ave, read_ave_run
from quoth.evaluate.ave_measures import score_ave, score_ave_by_kind
from quoth.evaluate.experiment import Cell, depth_by_width, plotter
from quoth.evaluate.judging import is_right
from quoth.evaluate.keys import key_format, read_key, read_known_questions
from quoth.evaluate.measures import score
from quoth.evaluate.questions import Question, read_questions
from quoth.evaluate.runs import read_run, run_questions, trec_lines
from quoth.evaluate.training import train_ansel

__all__ = [
    "AveAnswer",
    "AveQuestion",
    "Cell",
    "Decision",
    "Label",
    "Question",
    "decide",
    "depth_by_width",
    "is_right",
    "key_format",
    "plotter",
    "read_ave",
    "read_ave_run",
    "read_key",
    "read_known_questions",
    "read_questions",
    "read_run",
    "run_questions",
    "score",
    "score_ave",
    "score_ave_by_kind",
    "train_ansel",
    "trec_lines",
]
