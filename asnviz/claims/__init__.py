"""The papers' claims, and the ideas that go past them, each put to the test over many seeds."""
