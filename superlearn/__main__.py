from superlearn.cli.entry import main

main()
