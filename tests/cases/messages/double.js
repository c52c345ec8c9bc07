self.double = (value) => value * 2
