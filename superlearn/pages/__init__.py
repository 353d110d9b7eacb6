"""What is stored: pages and their evidence, settings, and the state database."""
