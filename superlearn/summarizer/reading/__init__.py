"""Has a model read what the user typed. The model proposes; code vets each proposal, and only `memory` writes."""
