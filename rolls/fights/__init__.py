"""Reading a fight: who stands where, where each round has got to, and what each seat may see."""
