"""Events and quantities: what can be asked, before anything is worked out."""
