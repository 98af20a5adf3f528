from _quoth_command import main

main()
