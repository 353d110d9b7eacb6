"""What the gate understands of a lesson's wording, with no model."""
