"""Events, the store's layout and small operations on text: what every other part stands on."""
