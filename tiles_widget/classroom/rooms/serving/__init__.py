"""The room's own server. Only `tw.room` starts one, and it opens no connection to any address."""
