CHALK = "#fff6e0"
NAVY = "#1c2b45"
BARN_RED = "#b5352a"
GOLD = "#f7bf2f"
WOOD = "#7b5634"
SHADE = "#1c1408"
SPEED_COLOURS = {"high": "#bf3711", "controlled": "#12688a"}
POSTER_FONT = "Rockwell,'Roboto Slab','Bookman Old Style',Georgia,'DejaVu Serif',serif"
