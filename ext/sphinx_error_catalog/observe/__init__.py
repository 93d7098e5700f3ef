"""The pytest plugin that records the errors that a test run provokes."""
