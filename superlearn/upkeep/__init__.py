"""What a person does with pages: teach, forget, share, audit, import, propose."""
