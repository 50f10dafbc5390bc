<?php
// Prints each of the given templates that PHP parses.

foreach (array_slice($argv, 1) as $path) {
    try {
        token_get_all(file_get_contents($path), TOKEN_PARSE);
        echo $path, "\n";
    } catch (ParseError) {
    }
}
