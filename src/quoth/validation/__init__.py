"""Check an answer that came from elsewhere against the documents."""

from quoth.results import Validation, Verdict
from quoth.systems.pipeline import Request, System


def validate(system: System, request: Request, answer: str) -> Validation:
    """Whether the answer includes the system's own."""
    candidates, is_sure, _ = system.find(request)
    terms = set(request.language.terms(answer))
    for candidate in candidates[:1] if is_sure else []:
        if terms.issuperset(request.language.terms(candidate.text)):
            reason = f"the documents answer “{candidate.text}”"
            return Validation(Verdict.SUPPORTED, candidate.confidence, reason, candidate.evidence, None)
        reason = f"the documents answer “{candidate.text}” instead"
        return Validation(Verdict.CONTRADICTED, 0.0, reason, candidate.evidence, candidate)
    return Validation(Verdict.UNSUPPORTED, 0.0, "the documents do not answer the question", [], None)
