from asnviz.cli import main

main()
