"""`make train`: the weights of `house:master` and of the review, from nothing."""
