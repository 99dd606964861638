from topogames.cli import main

main()
