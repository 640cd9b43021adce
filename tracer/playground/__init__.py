"""The playground: one HTML file that runs tracer itself in the browser."""
