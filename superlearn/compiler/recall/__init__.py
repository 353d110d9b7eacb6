"""Works out at write time when each page applies, so that a hook only has to look keys up."""
