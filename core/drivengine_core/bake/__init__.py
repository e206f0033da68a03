"""Road document to lane graph, in named passes."""
