"""`Simulation`: the rules as a forward model that speaks the API's JSON."""
