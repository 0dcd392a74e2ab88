def name : Part;
