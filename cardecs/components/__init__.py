"""Components: frozen data that says where things lie and how they look. No behaviour."""
