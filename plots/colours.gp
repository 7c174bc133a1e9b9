# The Okabe-Ito colours, which stay distinct with every common kind of colour blindness.
blue = '#0072B2'; orange = '#E69F00'; green = '#009E73'; red = '#D55E00'
sky = '#56B4E9'; pink = '#CC79A7'; yellow = '#F0E442'
ink = '#222222'; grey = '#808080'
palette = grey.' '.pink.' '.green.' '.orange.' '.sky.' '.red.' '.blue
