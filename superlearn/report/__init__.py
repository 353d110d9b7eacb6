"""Status, doctor and the HTML report."""
