"""The code team's repositories: git, the map of a repository, and its tests."""
