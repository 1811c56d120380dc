"""Models that somebody else serves: Mistral, Gemini and OpenAI-compatible servers."""
