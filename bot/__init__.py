"""The application: front ends, desk, engine and store."""
