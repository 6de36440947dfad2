from gasite.main import main

main()
