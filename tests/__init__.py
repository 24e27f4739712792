import gc

# Here, so that it holds for the imports too. At the usual 700, the collector takes a tenth of their time.
gc.set_threshold(20_000)
