"""E-mail. A request only queues a letter; the postman words it and sends it."""
