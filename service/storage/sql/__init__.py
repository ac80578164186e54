"""The stores that are kept in SQL: the archive and the index. The same statements run on both databases."""
