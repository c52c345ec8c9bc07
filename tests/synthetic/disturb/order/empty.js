// Only its arrival matters.
