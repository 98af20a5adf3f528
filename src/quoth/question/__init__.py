"""Question analysis: one for all four systems, in every language."""

from quoth.question.analysis import Analysis, Category, QuestionType, Strategy
from quoth.question.analyzer import MAX_QUESTION_LENGTH, analyze_question

__all__ = ["MAX_QUESTION_LENGTH", "Analysis", "Category", "QuestionType", "Strategy", "analyze_question"]
