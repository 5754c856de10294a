graph [ directed 1 node [ id 0 label "A&amp;&#66;" ] node [ id 1 x [ y 1 ] ]
edge [ source 0 target 1 value 2 ] ]
