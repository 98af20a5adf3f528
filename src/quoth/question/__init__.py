"""Question analysis: one for all four systems, in every language."""

from quoth.question.analysis import Analysis, Category, QuestionType, Strategy
from quoth.question.analyzer import analyze_question
from quoth.question.checks import MAX_QUESTION_LENGTH

__all__ = ["MAX_QUESTION_LENGTH", "Analysis", "Category", "QuestionType", "Strategy", "analyze_question"]
