"""What a viewer sees of a log: views, patches, sentences, odds, exports and their checks."""
