from cardecs.cli import main

main()
