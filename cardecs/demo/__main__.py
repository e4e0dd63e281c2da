from cardecs.cli.demo import main

main()
