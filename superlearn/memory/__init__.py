"""Changes pages: the gate that admits a lesson, and the lock and journal under which it is written."""
