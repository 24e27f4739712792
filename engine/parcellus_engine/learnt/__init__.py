"""What was learnt by self-play: the networks of `house:master` and of the review, and what they are shown."""
