from superlearn.cli.main import main

main()
