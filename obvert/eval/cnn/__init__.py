"""Kim's (2014) convolutional network. Only `model` is meant for use from outside."""
