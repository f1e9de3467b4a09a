from seneschal.cli import main

main()
