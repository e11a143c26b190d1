"""What Kibitz remembers, in SQLite or PostgreSQL through one set of queries."""
