"""A guest's end of a hosted table: `cardecs join`."""
