"""An MCP server through which a language model plays on a Treering server. It needs the extra `mcp`."""
