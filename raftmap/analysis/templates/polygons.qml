<!DOCTYPE qgis>
<qgis version="3.22.0" styleCategories="Symbology">
  <renderer-v2 type="categorizedSymbol" attr="class">
    <categories>
      {% for name in colours %}
      <category value="{{ name }}" label="{{ name }}" symbol="{{ loop.index0 }}" render="true"/>
      {% endfor %}
    </categories>
    <symbols>
      {% for colour in colours.values() %}
      <symbol type="fill" name="{{ loop.index0 }}" alpha="1">
        <layer class="SimpleFill" enabled="1">
          <Option type="Map">
            <Option type="QString" name="color" value="{{ colour|join(',') }},90"/>
            <Option type="QString" name="outline_color" value="{{ colour|join(',') }},255"/>
            <Option type="QString" name="outline_width" value="0.4"/>
          </Option>
        </layer>
      </symbol>
      {% endfor %}
    </symbols>
  </renderer-v2>
</qgis>
