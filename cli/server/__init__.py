"""The live site and the API for bots. They only build commands, and the application decides."""
