"""Hit tables and battles. They need only numpy, so that cell functions can run them in a browser."""
