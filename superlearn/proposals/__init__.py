"""Changes to the user's own files: drafted with their evidence and a diff, and made only after a yes."""

from superlearn.proposals.drafting import open_proposals
from superlearn.proposals.proposal import Proposal

__all__ = ["Proposal", "open_proposals"]
